import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const page = (name) =>
  readFileSync(join(__dirname, '../../docs', name), 'utf8').replaceAll('\r\n', '\n');

export function blocksOf(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block);
}

export function section(text, heading) {
  return text.split(/^## /m).find((part) => part.startsWith(`${heading}\n`));
}

/** The cells of each table row that begins with code, without their backticks. */
export function rowsOf(text) {
  return text.match(/^\| `.*/gm).map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll('`', '')),
  );
}
