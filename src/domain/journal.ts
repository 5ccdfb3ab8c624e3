/** Remembers how to take changes back, so that trying a command out costs only what it touches. */
export class Journal {
  private readonly undos: (() => void)[] = [];

  get length(): number {
    return this.undos.length;
  }

  remember(undo: () => void): void {
    this.undos.push(undo);
  }

  rollBack(toLength = 0): void {
    while (this.undos.length > toLength) this.undos.pop()?.();
  }
}
