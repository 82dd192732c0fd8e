import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig, type TestUserConfig } from "vitest/config";

// The tests' vectors stay out of the user's cache.
process.env.CONSID_CACHE = join(tmpdir(), "consid-test-cache");

/** As in scripts/patience.ts, which Vite would load only with a warning. */
const PATIENCE = 1000 * Number(process.env.CONSID_TEST_PATIENCE ?? 120);

/** A test may take as long as so many `waits` for an event, which leaves room for a busy machine. */
const project = (name: string, waits: number, more: TestUserConfig = {}) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    testTimeout: waits * PATIENCE,
    hookTimeout: waits * PATIENCE,
    expect: { poll: { timeout: PATIENCE } },
    ...more,
  },
});

const SHARED_PROCESSES = { isolate: false, setupFiles: "test/fresh-start.ts" };

export default defineConfig({
  test: {
    projects: [
      project("unit", 2, SHARED_PROCESSES),
      project("system", 4),
      project("corpus", 8, { globalSetup: "test/corpus-library.ts" }),
      project("editors", 5, { ...SHARED_PROCESSES, globalSetup: "test/corpus-library.ts" }),
      project("install", 8),
      project("training", 8),
    ],
  },
});
