import type { VNode } from "preact";
import { count, excerpt } from "../../util/text.js";
import { Key, PROBLEM, Problem } from "../layout.js";
import { type Bench, keyPath, nextOpen } from "./bench.js";
import { Layout, Status } from "./layout.js";

export function ProblemPage({ api, message }: { api: string; message: string }): VNode {
  return (
    <Layout api={api} title={PROBLEM}>
      <Problem message={message} />
    </Layout>
  );
}

export function ListPage({ bench }: { bench: Bench }): VNode {
  const { api, items } = bench;
  const next = nextOpen(bench);
  const left = items.filter(({ review }) => !review).length;
  return (
    <Layout api={api} title="All keys" bench={bench}>
      <main>
        <h1>
          {items.length === 0
            ? "These docs gave no key"
            : next
              ? `${count(left, "key")} to go`
              : "Every key is reviewed"}
        </h1>
        <p>All is saved. The next scan of {api} uses these decisions.</p>
        {next && (
          <a class="button" href={keyPath(next)} data-key="j ArrowRight">
            <Key>j</Key> Go on
          </a>
        )}
        <table>
          <tbody>
            {items.map((item, at) => (
              <tr key={item.key}>
                <td>{at + 1}</td>
                <td>
                  <a class="step" href={keyPath(item)}>
                    {item.key}
                  </a>
                  <div class="aside">{excerpt(item.question, 160)}</div>
                </td>
                <td>
                  <Status item={item} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </main>
    </Layout>
  );
}
