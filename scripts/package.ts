// `npm run package [-- TARGET]` writes consid-TARGET-VERSION.vsix, which needs nothing else installed.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { buildInto, type Copy, filesAt, ROOT } from "./build";
import { checkVsix, unchangedFiles } from "./check-vsix";
import { manifestFiles } from "./manifest";
import { HOST, targetNamed, vsixPath } from "./targets";

/** An optional download of several hundred megabytes, which a developer may have in node_modules. */
const CUDA_LIBRARY = /providers_(cuda|tensorrt|shared)/;

/** What npm would install beside the package, but for better-sqlite3 12, which fails in VS Code. */
function dependencies(target: string): Copy[] {
  // Under dist/, Node finds them from the bundles, and vsce, which leaves out a top-level node_modules, keeps them.
  const module = (name: string, ...paths: string[]): Copy => ({
    from: name,
    to: join("node_modules", name),
    paths: ["package.json", ...paths],
  });
  const modules = [
    module("tokenizers", "index.js", `tokenizers.${targetNamed(target).triple}.node`),
    module("onnxruntime-common", "dist/cjs"),
  ];
  // hnswlib-node has no prebuilt binaries, so only the machine that compiled it can ship it.
  const binary = "build/Release/addon.node";
  if (target !== HOST || !existsSync(join(ROOT, "node_modules/hnswlib-node", binary))) {
    console.warn(`hnswlib-node is not compiled for ${target}: this package will search vectors by exact scan.`);
    return modules;
  }
  return [
    ...modules,
    module("hnswlib-node", "lib", binary),
    module("bindings", "bindings.js"),
    module("file-uri-to-path", "index.js"),
    // Its headers are compiled into that binary, so the notices must name it.
    module("node-addon-api"),
  ];
}

async function assemble(stage: string, target: string): Promise<void> {
  await buildInto(join(stage, "dist"), target.replace("-", "/"), dependencies(target));
  for (const file of filesAt(join(stage, "dist"))) if (CUDA_LIBRARY.test(basename(file))) rmSync(file);
  for (const file of [".vscodeignore", "LICENSE", ...unchangedFiles()]) cpSync(join(ROOT, file), join(stage, file));
  // The extension's page in VS Code is read by a lawyer; the README speaks to a programmer.
  const manual = ["using", "checking", "files", "report"]
    .map((page) => readFileSync(join(ROOT, "docs", `${page}.md`), "utf8"))
    .join("\n");
  writeFileSync(join(stage, "README.md"), manual.replace(/\[([^\]]+)\]\((?!https:|#)[^)]*\)/g, "$1"));
  for (const [file, content] of Object.entries(manifestFiles()))
    writeFileSync(join(stage, file), JSON.stringify(content, null, 2));
}

async function packageExtension(target: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "consid-vsix-"));
  const [stage, draft] = [join(scratch, "extension"), join(scratch, "draft.vsix")];
  try {
    await assemble(stage, target);
    await createVSIX({
      cwd: stage,
      packagePath: draft,
      target,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
    const summary = checkVsix(draft);
    cpSync(draft, vsixPath(target));
    console.log(`Checked and wrote ${basename(vsixPath(target))} (${summary}).`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

if (require.main === module) {
  packageExtension(process.argv[2] ?? HOST).catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
