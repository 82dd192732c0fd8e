/** What kind of thing went wrong. An editor words its advice by it, in the user's language. */
export type FailureCode =
  | "input"
  | "unexpected"
  | "disk-full"
  | "no-access"
  | "library-missing"
  | "library-damaged"
  | "library-newer"
  | "library-foreign"
  | "library-busy"
  | "library-read-only"
  | "network"
  | "proxy"
  | "certificate"
  | "web-page"
  | "source-down"
  | "source-address"
  | "source-data"
  | "law-file"
  | "draft-file"
  | "pdf-locked"
  | "pdf-damaged"
  | "pdf-comments"
  | "too-large"
  | "output-file"
  | "installation"
  | "visual-cpp"
  | "model";

/** An error as plain data, which can cross a process's border. */
export interface Failure {
  code: FailureCode;
  /** The cause and the remedy, in English. */
  message: string;
  /** The file, folder or address that is concerned. */
  subject?: string;
}

/** A fault that the user can mend. Its message names the cause and the remedy, and is shown without a stack. */
export class UserError extends Error implements Failure {
  constructor(
    message: string,
    readonly code: FailureCode = "input",
    readonly subject?: string,
  ) {
    super(message);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof UserError) return { code: error.code, message: error.message, subject: error.subject };
  const { syscall, path } = (error ?? {}) as NodeJS.ErrnoException;
  const code = !syscall ? "unexpected" : isDiskFull(error) ? "disk-full" : "no-access";
  return { code, message: messageOf(error), subject: path };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isDiskFull(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT|EFBIG)$/.test(String((error as NodeJS.ErrnoException).code));
}

/** `fetch` wraps the error that says what went wrong. */
export function rootCause(thrown: unknown): NodeJS.ErrnoException {
  let error = thrown as NodeJS.ErrnoException;
  while (error.cause instanceof Error) error = error.cause;
  return error;
}
