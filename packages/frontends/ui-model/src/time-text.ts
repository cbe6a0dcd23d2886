const AGES: [unit: string, seconds: number][] = [
  ["y", 31_536_000],
  ["w", 604_800],
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
];

/** Such as "3d". Null under a minute. */
export function ageText(unixSeconds: number): string | null {
  const passed = Date.now() / 1000 - unixSeconds;
  const step = AGES.find(([, seconds]) => passed >= seconds);
  return step ? `${Math.floor(passed / step[1])}${step[0]}` : null;
}

/** In whole seconds, such as "2m 5s". */
export function elapsedText(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
