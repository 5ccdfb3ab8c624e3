/** Prints what a test saw, without the stack that jest adds to `console.log`. */
export function note(line) {
  process.stderr.write(`  ${line}\n`);
}
