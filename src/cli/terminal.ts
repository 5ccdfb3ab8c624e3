import { SingleBar } from 'cli-progress';

/** Users' text must not be able to send escape codes to a terminal. */
function harmless(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function print(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${harmless(line)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function printError(message: string): void {
  process.stderr.write(`${harmless(message)}\n`);
}

/** Drawn on stderr, and only on a terminal. */
export function progressBar(label: string, total: number): SingleBar {
  const bar = new SingleBar({ format: `${label} [{bar}] {percentage}% {note}`, clearOnComplete: true });
  bar.start(total, 0, { note: '' });
  return bar;
}
