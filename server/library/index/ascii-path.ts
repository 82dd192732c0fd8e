// On Windows hnswlib reads a path in the system's code page, and so cannot open C:\Users\Müller\…. Its files' own names
// are ASCII, so it gets those alone, with their folder as the working directory. That needs no right to write, and holds
// on a network share, to which no junction can lead. Every system does it, so that every system tests it.
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { messageOf } from "../../errors";
import { pause } from "../../system/pause";

const ASCII = /^[ -~]*$/;
/** The first is enough unless all of Node's threads are busy or the share is slow. */
const OPENING_MS = [15, 60, 250, 1000];

/** The working directory is back before any other code of this thread runs. Only the main thread can change it. */
export function withAsciiPath<Result>(file: string, use: (path: string) => Result): Result {
  if (ASCII.test(file)) return use(file);
  const before = process.cwd();
  process.chdir(dirname(file));
  try {
    return use(basename(file));
  } finally {
    try {
      process.chdir(before);
    } catch {
      // The folder in which the editor started the server has been deleted since.
      process.chdir(homedir());
    }
  }
}

/** For a `read` in another thread. This one stands still only while the file is opened, not while it is read. */
export async function readWithAsciiPath<Result>(
  file: string,
  read: (path: string) => Promise<Result>,
): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await withAsciiPath(file, (path) => {
        const reading = read(path);
        if (path !== file) pause(OPENING_MS[tries]);
        return reading;
      });
    } catch (error) {
      if (tries === OPENING_MS.length - 1 || !/(failed to|Cannot) open file/.test(messageOf(error))) throw error;
    }
  }
}
