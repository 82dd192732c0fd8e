import { setTimeout as sleep } from "node:timers/promises";
import { type Dispatcher, fetch, type Headers } from "undici";
import type { ZodType } from "zod";
import { version } from "../../../package.json";
import { connectionFault, NetworkFault, pageFault, stalledFault, statusFault } from "./faults";
import { proxyDispatcher } from "./proxy";

const DEFAULT_TIMEOUT_SECONDS = 60;
const DEFAULT_RETRIES = 5;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 60_000;
const LARGEST_ANSWER = 256_000_000;

export interface Patience {
  /** How long a connection may stay silent. */
  timeoutSeconds?: number;
  /** How often in a row a request is repeated after a passing fault. */
  retries?: number;
  /** Hears of each fault that is about to be waited out. */
  onRetry?: (fault: NetworkFault, waitMs: number) => void;
}

export interface ServiceRequest {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string | URLSearchParams;
}

export interface Answer {
  url: string;
  status: number;
  headers: Headers;
  chunks: AsyncIterable<Uint8Array>;
}

/**
 * A public service, asked politely: through the user's proxy, with a pause between requests, and again after a passing
 * fault. A `path` is joined to its address, unless it is a whole URL. What fails for good throws a `NetworkFault`.
 */
export class Service {
  private readonly dispatcher: Dispatcher = proxyDispatcher();
  private nextRequestAt = 0;

  constructor(
    /** Without a final slash. */
    readonly address: string,
    private readonly pauseMs = 0,
    private readonly patience: Patience = {},
  ) {}

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  url(path: string): string {
    return URL.canParse(path) ? path : this.address + path;
  }

  async json<T>(path: string, shape: ZodType<T>, request?: ServiceRequest): Promise<T> {
    const text = new TextDecoder().decode(await this.data(path, request));
    const unexpected = (why: string): NetworkFault =>
      new NetworkFault(`${this.url(path)} gave an unexpected answer (${why}). Try again later, or update Consid.`);
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      throw unexpected("not JSON");
    }
    const { data, error } = shape.safeParse(value);
    if (error) throw unexpected([error.issues[0].path.join("."), error.issues[0].message].filter(Boolean).join(": "));
    return data;
  }

  /** A whole answer that is not meant to be an HTML page. */
  async data(path: string, request?: ServiceRequest): Promise<Buffer> {
    const bytes = await this.bytes(path, request);
    if (isPage(bytes)) throw pageFault(this.url(path));
    return bytes;
  }

  /** A whole answer, whatever it holds. */
  bytes(path: string, request: ServiceRequest = {}): Promise<Buffer> {
    return this.retrying(() =>
      this.ask(path, request, async ({ url, chunks }) => {
        const parts: Uint8Array[] = [];
        let size = 0;
        for await (const chunk of chunks) {
          parts.push(chunk);
          size += chunk.length;
          if (size > LARGEST_ANSWER)
            throw new NetworkFault(`${url} sent more than ${LARGEST_ANSWER / 1e6} MB. Check the source's address.`);
        }
        return Buffer.concat(parts);
      }),
    );
  }

  /** Repeats `attempt` after passing faults. The count of retries starts anew whenever `reached` gives a new high. */
  async retrying<T>(attempt: () => Promise<T>, reached: () => number = () => 0): Promise<T> {
    const { retries = DEFAULT_RETRIES, onRetry } = this.patience;
    let furthest = reached();
    for (let failures = 0; ; failures++) {
      try {
        return await attempt();
      } catch (fault) {
        if (reached() > furthest) [furthest, failures] = [reached(), 0];
        if (!(fault instanceof NetworkFault && fault.details.passing) || failures >= retries) throw fault;
        const waitMs = Math.max(fault.details.waitMs ?? 0, Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS));
        onRetry?.(fault, waitMs);
        await sleep(waitMs);
      }
    }
  }

  /** One request, not repeated. `read` gets the answer if its status is a success. */
  async ask<T>(path: string, request: ServiceRequest, read: (answer: Answer) => Promise<T>): Promise<T> {
    await this.awaitTurn();
    const url = this.url(path);
    const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = this.patience;
    const connection = new AbortController();
    const watchdog = setTimeout(() => connection.abort(), timeoutSeconds * 1000);
    const fail = (error: unknown): never => {
      throw connection.signal.aborted ? stalledFault(url, timeoutSeconds) : connectionFault(url, error);
    };
    async function* watched(body: AsyncIterable<Uint8Array> | null): AsyncGenerator<Uint8Array> {
      try {
        for await (const chunk of body ?? []) {
          watchdog.refresh();
          yield chunk;
        }
      } catch (error) {
        fail(error);
      }
    }
    try {
      const { ok, status, headers, body } = await fetch(url, {
        ...request,
        headers: { "user-agent": `Consid/${version}`, ...request.headers },
        dispatcher: this.dispatcher,
        signal: connection.signal,
      }).catch(fail);
      if (!ok) throw statusFault(url, status, headers.get("retry-after"));
      return await read({ url, status, headers, chunks: watched(body) });
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }

  private async awaitTurn(): Promise<void> {
    const waitMs = Math.max(0, this.nextRequestAt - performance.now());
    this.nextRequestAt = performance.now() + waitMs + this.pauseMs;
    if (waitMs > 0) await sleep(waitMs);
  }
}

/** By the content, because services send their data and their error pages under the same content type. */
export function isPage(start: Uint8Array): boolean {
  const text = new TextDecoder().decode(start.subarray(0, 1024));
  return /^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body)\b/is.test(text);
}
