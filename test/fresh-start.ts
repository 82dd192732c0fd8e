// For test files that share their processes, which saves loading the libraries for each. Nothing else may carry over.
import { vi } from "vitest";

vi.resetModules();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.useRealTimers();
process.exitCode = undefined;
