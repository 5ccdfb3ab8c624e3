/** Users' text must not be able to send escape codes to a terminal. */
function harmless(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]|\p{Bidi_Control}/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

let hasReader = true;

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  hasReader = false;
});

export function print(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${harmless(line).replaceAll('\n', '\\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${harmless(JSON.stringify(value, null, 2))}\n`);
}

export function printJsonLine(value: unknown): void {
  print(JSON.stringify(value));
}

/** Under a heading for each field, with numbers to the right. */
export function printTable(rows: readonly Record<string, string | number | null | undefined>[]): void {
  const columns = Object.keys(rows[0] ?? {}).map((name) => {
    const cells = [name, ...rows.map((row) => String(row[name] ?? '-'))];
    const width = cells.reduce((widest, { length }) => Math.max(widest, length), 0);
    const isNumeric = cells.slice(1).every((cell) => /^[\d.]+%?$/.test(cell));
    return cells.map((cell) => (isNumeric ? cell.padStart(width) : cell.padEnd(width)));
  });
  for (let line = 0; line <= rows.length; line++)
    print(
      columns
        .map((cells) => cells[line])
        .join('  ')
        .trimEnd(),
    );
}

/** Waits for a slow reader. False once there is none. */
export async function drained(): Promise<boolean> {
  if (hasReader) await new Promise((resolve) => process.stdout.write('', resolve));
  return hasReader;
}

export function printError(message: string): void {
  process.stderr.write(`${harmless(message)}\n`);
}
