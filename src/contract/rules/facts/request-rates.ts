import { type Rate, ratesApart, ratesIn } from "../../../util/rates.js";

export const REQUESTS = /\b(?:req(?:uest)?s?|calls?|queries|hits|[rq]p[smhd])\b|\d(?:req|[rq]p[smhd])/i;

const WINDOWS: [RegExp, number][] = [
  [/^(?:秒|초|sekunde|seconde|segundo|секунд)/i, 1],
  [/^(?:分|분|minut|минут)/i, 60],
  [/^(?:小时|時間|시간|stunde|heure|hora|час)/i, 3600],
  [/^(?:天|日|일|tag|jour|d[ií]a|день|сутки)/i, 86_400],
];
const CJK_UNIT = "秒|分钟|分間?|小时|時間|天|日|초|분|시간";
const OTHER_LANGUAGES = [
  String.raw`(?:每 ?(?<times>\d{1,4})?|(?<![\d.])(?<span>\d{1,4})) ?(?<unit>${CJK_UNIT})[^\d，。,]{0,12}(?<requests>\d{1,7}) ?(?:次|个请求|回|リクエスト|회)`,
  String.raw`(?<![\d.])(?<requests>\d{1,7}) ?(?:次|个|回|リクエスト)(?:请求|调用)? ?[/每] ?(?<times>\d{1,4})? ?(?<unit>${CJK_UNIT})`,
  String.raw`(?<![\d.])(?<requests>\d{1,7}) (?:anfragen|requêtes|solicitudes|peticiones|requisições|запрос\p{L}*) (?:pro|par|por|в) (?<unit>\p{L}+)`,
].map((source) => new RegExp(source, "giu"));

function foreignRates(text: string): Rate[] {
  return OTHER_LANGUAGES.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(({ groups = {} }) => {
    const seconds = WINDOWS.find(([unit]) => unit.test(groups.unit ?? ""))?.[1];
    return seconds
      ? { requests: Number(groups.requests), seconds: seconds * Number(groups.times ?? groups.span ?? 1) }
      : [];
  });
}

/** Rates of requests: "5 emails per second" counts something else, and "60 per minute" counts what the text is about. */
export function requestRatesIn(text: string): Rate[] {
  const countsRequests = (words: string): boolean =>
    REQUESTS.test(words) || /^[\d,.]+k? ?(?:\/|(?:per|an?|every|each) )/i.test(words);
  const joined = ratesIn(text);
  const english = joined.filter((mention) => countsRequests(mention.text)).map(({ value }) => value);
  return [...(joined.length > 0 ? english : ratesApart(text).map(({ value }) => value)), ...foreignRates(text)].filter(
    ({ requests, seconds }) => requests > 0 && seconds > 0,
  );
}
