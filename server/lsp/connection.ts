import {
  type Connection,
  createConnection,
  ErrorCodes,
  Message,
  type MessageStrategy,
  type RequestMessage,
  ResponseError,
} from "vscode-languageserver/node";
import { isRecord } from "./settings";

/** A request that comes at the wrong time is answered under this name. */
const REFUSED = "consid/refused";

/** A connection that serves only between `initialize` and `shutdown`. The process ends with its input. */
export function connect(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): Connection {
  let state: "new" | "serving" | "shut down" = "new";
  const messageStrategy: MessageStrategy = {
    handleMessage(message, next) {
      if (Message.isNotification(message) && state !== "serving" && message.method !== "exit") return;
      if (!Message.isRequest(message)) return next(message);
      const starts = message.method === "initialize";
      if (state !== (starts ? "new" : "serving")) {
        const refused: RequestMessage = { ...message, method: REFUSED, params: { state } };
        return next(refused);
      }
      // The library would wake up every three seconds to look for that process, whose end closes the input anyway.
      if (starts && isRecord(message.params)) message.params.processId = null;
      state = message.method === "shutdown" ? "shut down" : "serving";
      return next(message);
    },
  };
  const connection = createConnection(input, output, { messageStrategy });
  connection.onRequest(REFUSED, (params: { state: typeof state }) =>
    params.state === "new"
      ? new ResponseError(ErrorCodes.ServerNotInitialized, "The server has not been initialized.")
      : new ResponseError(ErrorCodes.InvalidRequest, `The server is already ${params.state}.`),
  );
  return connection;
}
