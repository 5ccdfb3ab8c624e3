import { SingleBar } from 'cli-progress';

/** Users' text must not be able to send escape codes to a terminal. */
function harmless(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

export function print(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${harmless(line).replaceAll('\n', '\\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${harmless(JSON.stringify(value, null, 2))}\n`);
}

export function printError(message: string): void {
  process.stderr.write(`${harmless(message)}\n`);
}

/** Drawn on stderr, and only on a terminal. */
export function progressBar(label: string, total: number): SingleBar {
  const format = `${label} [{bar}] {percentage}% {note}`;
  // Without linewrap the library turns the terminal's wrapping off, and Ctrl-C would leave it off.
  const bar = new SingleBar({ format, barsize: 30, clearOnComplete: true, linewrap: true });
  bar.start(total, 0, { note: '' });
  return bar;
}
