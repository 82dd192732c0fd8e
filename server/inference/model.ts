import { join } from "node:path";
import { messageOf, UserError } from "../errors";
import { type Device, type DeviceState, gpuProviders, type Provider } from "./devices";
import type { OnnxFiles } from "./manifest";
import type { Request } from "./messages";
import { InferenceProcess } from "./process";

const LONGEST_BACK_OFF = 60_000;
/** A GPU takes all of a search's candidates in one request. */
const GPU_BATCH = 64;
const TRIAL: Request = [Array.from({ length: 128 }, (_, index) => 5 + (index % 50))];

/**
 * An ONNX model in a child process, which starts with the first run and again, with back-off, after a failure.
 * On `auto` the CPU answers at once, and a GPU takes over if it loads and proves faster.
 */
export class Model {
  private current: InferenceProcess | undefined;
  private onTrial: InferenceProcess | undefined;
  private announced: InferenceProcess | undefined;
  private failures = 0;
  private retryAt = 0;
  private lookForGpu: boolean;
  private closed = false;

  constructor(
    private readonly folder: string,
    private readonly files: OnnxFiles,
    private readonly device: Device,
    private readonly onState: (state: DeviceState) => void = () => {},
  ) {
    this.lookForGpu = device === "auto";
  }

  /** The provider that serves the next run. On `auto` it changes when a GPU takes over or fails. */
  get provider(): Provider {
    if (this.device !== "auto") return this.device;
    return this.current && !this.current.failure ? this.current.assignment.provider : "cpu";
  }

  /** On the CPU one input for each process is as fast, needs no padding and lets a hover cut in. */
  get batchSize(): number {
    return this.provider === "cpu" ? (this.current?.width ?? 1) : GPU_BATCH;
  }

  async run(request: Request): Promise<Float32Array[]> {
    if (this.closed) throw new Error("The model is closed.");
    const child = this.running();
    const { provider } = child.assignment;
    try {
      const { rows } = await child.run(request);
      this.failures = 0;
      if (this.announced !== child) this.onState({ state: "ready", provider });
      this.announced = child;
      if (this.lookForGpu) void this.tryGpus(child);
      return rows;
    } catch (error) {
      if (this.closed) throw error;
      if (child !== this.current) return this.run(request);
      if (Date.now() >= this.retryAt)
        this.retryAt = Date.now() + Math.min(LONGEST_BACK_OFF, 500 * 2 ** this.failures++);
      const remedy = provider === "cpu" || this.device === "auto" ? "" : ' Set the device to "auto" or "cpu".';
      const reason = `The model does not run on ${provider}: ${messageOf(error).trim().replace(/\.$/, "")}.${remedy}`;
      this.onState({ state: "failed", reason });
      throw new UserError(reason);
    }
  }

  async warmUp(): Promise<void> {
    await this.run(TRIAL);
  }

  close(): void {
    this.closed = true;
    this.current?.end("closed");
    this.onTrial?.end("closed");
  }

  private running(): InferenceProcess {
    if (!this.current || (this.current.failure && Date.now() >= this.retryAt)) {
      this.current = this.start(this.device === "auto" ? "cpu" : this.device);
      this.onState({ state: "loading" });
    }
    return this.current;
  }

  private start(provider: Provider): InferenceProcess {
    const { weights, checksum, graphs } = this.files;
    const graph = join(this.folder, graphs?.[provider === "cpu" ? "cpu" : "gpu"] ?? weights);
    return new InferenceProcess({ graph, weights: join(this.folder, weights), checksum, provider });
  }

  private async tryGpus(cpu: InferenceProcess): Promise<void> {
    this.lookForGpu = false;
    for (const provider of gpuProviders(process.platform)) {
      if (this.closed) return;
      const gpu = this.start(provider);
      this.onTrial = gpu;
      const faster = await isFaster(gpu, cpu).catch(() => false);
      if (faster && !this.closed && this.current === cpu) {
        this.current = gpu;
        this.onState({ state: "ready", provider });
        return cpu.end("replaced");
      }
      gpu.end("not taken");
    }
  }
}

async function isFaster(gpu: InferenceProcess, cpu: InferenceProcess): Promise<boolean> {
  // A GPU compiles its kernels in the first run.
  await gpu.run(TRIAL);
  return (await gpu.run(TRIAL)).milliseconds < (await cpu.run(TRIAL)).milliseconds / cpu.width;
}
