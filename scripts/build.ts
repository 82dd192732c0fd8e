// Bundles the server and the VS Code client into dist/. With --all-platforms, as for `npm pack`, dist/ gets the
// binaries of every platform and not only this one's.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { NOTICES_FILE, noticesFor } from "./notices";

export const ROOT = resolve(__dirname, "..");

/** Loaded from node_modules at run time, because each finds its binary relative to its own files. */
const NATIVE_MODULES = ["better-sqlite3", "hnswlib-node", "onnxruntime-common", "tokenizers"];

/** Files and folders of an installed package that go into a folder of dist/. */
export interface Copy {
  from: string;
  to: string;
  paths: string[];
}

/**
 * These cannot be dependencies, so dist/ carries copies. onnxruntime-node's install script downloads CUDA libraries,
 * and our lock file, which stops that, does not apply to an install from a tarball or a git URL. better-sqlite3 13
 * refuses Node 20. The first path of each is the folder of its index.js.
 */
function carried(platform: string): Copy[] {
  const prebuilt = platform ? `prebuilds/${platform.replace("/", "-")}.node` : "prebuilds";
  return [
    { from: "onnxruntime-node", to: "onnxruntime", paths: ["dist", `bin/napi-v6/${platform}`] },
    { from: "better-sqlite3-vscode", to: "sqlite", paths: ["lib", prebuilt] },
  ];
}

/** What reads scans: the same on every platform. Of Tesseract's builds and models, the smallest that are accurate. */
const FOR_SCANS: Copy[] = [
  { from: "@embedpdf/pdfium", to: "scan", paths: ["dist/pdfium.wasm"] },
  { from: "tesseract.js-core", to: "scan", paths: ["tesseract-core-simd-lstm.wasm"] },
  ...["deu", "fra", "ita"].map((name) => ({
    from: `@tesseract.js-data/${name}`,
    to: "scan",
    paths: ["4.0.0_best_int"],
  })),
];

/** The second is a copy of libonnxruntime.1.dylib, which is the one that loads. */
const UNUSED = /\.(map|d\.ts)$|libonnxruntime\.\d+\.\d+\.\d+\.dylib$/;

/** `platform` is `linux/x64` and the like, or empty for all. `more` is carried as well, and listed in the notices. */
export async function buildInto(dist: string, platform: string, more: Copy[] = []): Promise<void> {
  const copies = carried(platform);
  const sources = [
    ...[...copies, ...FOR_SCANS, ...more].flatMap((each) => copy(each, dist)),
    ...(await bundle({
      entryPoints: {
        consid: "server/cli/main.ts",
        inference: "server/models/onnx/child.ts",
        recogniser: "server/draft/formats/scan/worker.ts",
        "pdf-lib": "@cantoo/pdf-lib",
      },
      outdir: join(dist, "server"),
      external: NATIVE_MODULES,
      // Its ES module needs `import.meta`, which the bundles lack.
      alias: { "@embedpdf/pdfium": require.resolve("@embedpdf/pdfium") },
      plugins: [loadingCopies(copies)],
    })),
    ...(await bundle({
      entryPoints: { pdf: "server/draft/formats/pdf/child.ts" },
      outdir: join(dist, "server"),
      // Without its own address, pdf.js cannot look for a native canvas.
      define: { "import.meta.url": "undefined" },
      plugins: [keepingHyphens],
    })),
    ...(await bundle({ entryPoints: ["client/extension.ts"], outdir: join(dist, "client"), external: ["vscode"] })),
    ...(await bundle({ entryPoints: ["client/view/page.ts"], outdir: join(dist, "client"), platform: "browser" })),
  ];
  // A checkout can itself lie in a node_modules folder.
  const notices = noticesFor(sources.filter((file) => relative(ROOT, file).includes("node_modules")));
  replaceFile(join(dist, NOTICES_FILE), (draft) => writeFileSync(draft, notices));
}

function loadingCopies(copies: Copy[]): Plugin {
  return {
    name: "copies",
    setup(bundler) {
      // It has a bundle of its own, since every start of the server would else parse its megabytes.
      bundler.onResolve({ filter: /^@cantoo\/pdf-lib$/ }, ({ kind }) =>
        kind === "entry-point" ? undefined : { path: "./pdf-lib.js", external: true },
      );
      for (const { from, to, paths } of copies) {
        const index = { path: `../${to}/${paths[0]}/index.js`, external: true };
        bundler.onResolve({ filter: new RegExp(`^${from}$`) }, () => index);
      }
    },
  };
}

/** pdf.js drops every soft hyphen, although some fonts give that code to the hyphen that they print, as in "95-97". */
const keepingHyphens: Plugin = {
  name: "hyphens",
  setup(bundler) {
    bundler.onLoad({ filter: /pdf\.worker\.mjs$/ }, ({ path }) => {
      const [code, test] = [readFileSync(path, "utf8"), "if (category.isInvisibleFormatMark"];
      if (!code.includes(test)) throw new Error("pdf.js has changed how it treats soft hyphens. See keepingHyphens.");
      return { contents: code.replace(test, `${test} && !(glyph.unicode === "\\xad" && glyph.width > 0)`) };
    });
  },
};

/** Gives the files whose code is in the bundles. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    platform: "node",
    ...options,
    absWorkingDir: ROOT,
    bundle: true,
    target: "node20",
    // `import()` becomes `require`, so that a CommonJS module has the same exports however it is imported.
    supported: { "dynamic-import": false },
    logLevel: "warning",
    metafile: true,
    write: false,
  });
  for (const { path, contents, text } of outputFiles) {
    replaceFile(path, (draft) => writeFileSync(draft, contents, { mode: text.startsWith("#!") ? 0o755 : 0o644 }));
  }
  return Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => resolve(ROOT, file));
}

/** Gives the originals. A platform without binaries still gets the code: on an Intel Mac, all but ranking works. */
function copy({ from, to, paths }: Copy, dist: string): string[] {
  const root = join(ROOT, "node_modules", from);
  const files = paths.flatMap((path) => filesAt(join(root, path))).filter((file) => !UNUSED.test(file));
  for (const source of files) {
    const target = join(dist, to, relative(root, source));
    const [original, present] = [statSync(source), statSync(target, { throwIfNoEntry: false })];
    if (present?.size !== original.size || present.mtimeMs < original.mtimeMs) {
      replaceFile(target, (draft) => copyFileSync(source, draft));
    }
  }
  return files;
}

export function filesAt(path: string): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

/** A server that starts during a build gets the old file or the new one, never half of either. */
function replaceFile(path: string, write: (draft: string) => void): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  write(draft);
  renameSync(draft, path);
}

if (require.main === module) {
  const platform = process.argv.includes("--all-platforms") ? "" : `${process.platform}/${process.arch}`;
  buildInto(join(ROOT, "dist"), platform).catch((error: Error) => {
    // esbuild has printed its own errors.
    if (!("errors" in error)) console.error(error.message);
    process.exitCode = 1;
  });
}
