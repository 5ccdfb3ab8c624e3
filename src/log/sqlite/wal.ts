import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';

// The layout is in section 4.1 of SQLite's "Database File Format".
const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const CHECKSUM_BYTES = 8;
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
  if (!existsSync(file)) return undefined;
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    return size <= HEADER_BYTES ? undefined : faultOf(new Wal(descriptor, size), file);
  } finally {
    closeSync(descriptor);
  }
}

function faultOf(wal: Wal, file: string): string | undefined {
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

/** Read a frame at a time, since the file grows for as long as a backup runs, and can reach gigabytes. */
class Wal {
  readonly frames: number;
  private readonly header: DataView;
  private readonly frameBytes: number;
  private readonly isLittleEndian: boolean;

  constructor(
    private readonly descriptor: number,
    size: number,
  ) {
    this.header = this.read(0, HEADER_BYTES);
    this.isLittleEndian = this.header.getUint32(0) !== BIG_ENDIAN_MAGIC;
    this.frameBytes = FRAME_HEADER_BYTES + this.header.getUint32(8);
    this.frames = Math.floor((size - HEADER_BYTES) / this.frameBytes);
  }

  get hasSoundHeader(): boolean {
    return isStoredAt(this.header, 24, this.sum(this.header, [0, 0], 0, 24));
  }

  isCommit(frame: number): boolean {
    return this.read(this.startOf(frame) + 4, 4).getUint32(0) !== 0;
  }

  /** Whether it has the header's salts, and carries on the checksum of the frame before. */
  isSound(frame: number): boolean {
    const bytes = this.read(this.startOf(frame), this.frameBytes);
    if (!isStoredAt(bytes, 8, pairAt(this.header, 16))) return false;
    const before = pairAt(this.read(frame === 0 ? 24 : this.startOf(frame - 1) + 16, CHECKSUM_BYTES), 0);
    const ofHeader = this.sum(bytes, before, 0, 8);
    return isStoredAt(bytes, 16, this.sum(bytes, ofHeader, FRAME_HEADER_BYTES, this.frameBytes));
  }

  private startOf(frame: number): number {
    return HEADER_BYTES + frame * this.frameBytes;
  }

  private read(at: number, length: number): DataView {
    const bytes = new DataView(new ArrayBuffer(length));
    readSync(this.descriptor, bytes, 0, length, at);
    return bytes;
  }

  private sum(bytes: DataView, [first, second]: Pair, from: number, to: number): Pair {
    for (let at = from; at < to; at += 8) {
      first = (first + bytes.getInt32(at, this.isLittleEndian) + second) | 0;
      second = (second + bytes.getInt32(at + 4, this.isLittleEndian) + first) | 0;
    }
    return [first, second];
  }
}

type Pair = [number, number];

function pairAt(bytes: DataView, at: number): Pair {
  return [bytes.getInt32(at), bytes.getInt32(at + 4)];
}

function isStoredAt(bytes: DataView, at: number, [first, second]: Pair): boolean {
  return bytes.getInt32(at) === first && bytes.getInt32(at + 4) === second;
}
