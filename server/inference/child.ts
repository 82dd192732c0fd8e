// The inference process. `session.run` blocks its event loop, and a native crash must not take the server along.
import { constants, getPriority, setPriority } from "node:os";
import { messageOf, UserError } from "../errors";
import { openOnGpu } from "./gpu";
import { checkWeights, damaged } from "./manifest";
import type { Assignment, Loaded, Reply, Request } from "./messages";
import { paddedRunner, type Runner, rowByRow } from "./padded";
import { unloadable } from "./remedies";

async function load(assignment: Assignment): Promise<{ run: Runner } & Omit<Loaded, "loaded">> {
  const { graph, graphChecksum, weights, checksum, provider, threads } = assignment;
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const runtime = await import("onnxruntime-node").catch((error) => {
    throw unloadable("ONNX Runtime", error);
  });
  checkWeights(weights, checksum);
  if (graphChecksum) checkWeights(graph, graphChecksum);
  const options = {
    executionProviders: [provider],
    intraOpNumThreads: threads,
    logSeverityLevel: 3 as const,
    extra: {
      session: {
        // Threads that spin between runs would take the core on which she types.
        force_spinning_stop: "1",
        // Without it, weights of a full 8 bits overflow on x64 processors that lack VNNI.
        x64quantprecision: "1",
      },
      // On the CPU that operator takes four times as long as the two that it replaces.
      ...(provider === "cpu" && { optimization: { disable_specified_optimizers: "SkipLayerNormFusion" } }),
    },
  };
  try {
    if (provider !== "cpu") return await openOnGpu(runtime, assignment, options);
    return { run: rowByRow(paddedRunner(await runtime.InferenceSession.create(graph, options), runtime.Tensor)) };
  } catch (error) {
    const cause = /^Load model from .+? failed:(.*?)\.?$/s.exec(messageOf(error))?.[1];
    throw cause ? damaged(graph, cause) : error;
  }
}

function reply(message: Reply): void {
  // With a callback, a server that has gone is no error.
  process.send?.(message, undefined, {}, () => {});
}

function fail(error: unknown): void {
  reply({ error: messageOf(error), explained: error instanceof UserError });
}

// The editor and the server go first.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const loading = load(JSON.parse(process.argv[2]));
let queue = loading.then(({ run, ...loaded }) => reply({ loaded: true, ...loaded }), fail);

process.on("message", (request: Request) => {
  queue = queue
    .then(async () => {
      const { run } = await loading;
      const started = performance.now();
      reply({ rows: await run(request), milliseconds: performance.now() - started });
    })
    .catch(fail);
});
process.on("disconnect", () => process.exit());
