// The logistic function σ and its inverse (Berkson, 1944).

export function logistic(x: number): number {
  return 1 / (1 + Math.exp(-x));
}
