import { existsSync, readFileSync } from 'node:fs';

// The layout is in section 4.1 of SQLite's "Database File Format".
const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const BIG_ENDIAN_MAGIC = 0x377f0683;

/**
 * SQLite takes the first bad frame of a write-ahead file for a write that a crash cut short, and drops it with all
 * that follows. So this must be asked before the log is opened. Damage to the very last flush does look like that.
 */
export function checkWal(logFile: string): void {
  const fault = faultIn(`${logFile}-wal`);
  // A running service may have written while the file was read, but not twice in the same place.
  if (fault === undefined || fault !== faultIn(`${logFile}-wal`)) return;
  throw new Error(`it is damaged: ${fault}, so acknowledged commands would be lost. Restore a backup.`);
}

function faultIn(file: string): string | undefined {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  if (bytes.length <= HEADER_BYTES) return undefined;
  const wal = new Wal(bytes);
  if (!wal.hasSoundHeader) return `the header of ${file} does not match its checksum`;
  let bad = 0;
  while (bad < wal.frames && wal.isSound(bad)) bad += 1;
  for (let frame = bad; frame + 1 < wal.frames; frame++) {
    // A transaction begins only once the one before it has been flushed.
    if (wal.isCommit(frame) && wal.isSound(frame + 1))
      return `frame ${bad + 1} of ${file} does not match its checksum`;
  }
  return undefined;
}

class Wal {
  readonly frames: number;
  private readonly view: DataView;
  private readonly frameBytes: number;
  private readonly isLittleEndian: boolean;

  constructor(bytes: Buffer) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.isLittleEndian = this.view.getUint32(0) !== BIG_ENDIAN_MAGIC;
    this.frameBytes = FRAME_HEADER_BYTES + this.view.getUint32(8);
    this.frames = Math.floor((bytes.length - HEADER_BYTES) / this.frameBytes);
  }

  get hasSoundHeader(): boolean {
    return this.isStoredAt(24, this.sum([0, 0], 0, 24));
  }

  isCommit(frame: number): boolean {
    return this.view.getUint32(this.startOf(frame) + 4) !== 0;
  }

  /** Whether it has the header's salts, and carries on the checksum of the frame before. */
  isSound(frame: number): boolean {
    const start = this.startOf(frame);
    if (!this.isStoredAt(start + 8, this.pairAt(16))) return false;
    const before = this.pairAt(frame === 0 ? 24 : this.startOf(frame - 1) + 16);
    const ofHeader = this.sum(before, start, start + 8);
    return this.isStoredAt(
      start + 16,
      this.sum(ofHeader, start + FRAME_HEADER_BYTES, start + this.frameBytes),
    );
  }

  private startOf(frame: number): number {
    return HEADER_BYTES + frame * this.frameBytes;
  }

  private pairAt(at: number): Pair {
    return [this.view.getInt32(at), this.view.getInt32(at + 4)];
  }

  private isStoredAt(at: number, [first, second]: Pair): boolean {
    return this.view.getInt32(at) === first && this.view.getInt32(at + 4) === second;
  }

  private sum([first, second]: Pair, from: number, to: number): Pair {
    for (let at = from; at < to; at += 8) {
      first = (first + this.view.getInt32(at, this.isLittleEndian) + second) | 0;
      second = (second + this.view.getInt32(at + 4, this.isLittleEndian) + first) | 0;
    }
    return [first, second];
  }
}

type Pair = [number, number];
