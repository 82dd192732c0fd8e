import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { name, version } from "../../package.json";
import { ROOT, User } from "./user";

const SENTENCE =
  "Für Kundgebungen auf öffentlichem Grund besteht gemäss Art. 22 BV ein bedingter Anspruch auf Bewilligung.";
const URI = "file:///Entwurf.md";
const NO_COMPILER = { CC: "false", CXX: "false" };

const nodes = (process.env.CONSID_TEST_NODES ?? "").split(delimiter).filter(Boolean);
if (nodes.length === 0) throw new Error("Set CONSID_TEST_NODES to `node` programs of version 22.14 or later.");

const scratch = mkdtempSync(join(tmpdir(), "consid-install-"));
const repository = join(scratch, "consid");
const tarball = join(scratch, `${name}-${version}.tgz`);

// A repository of the working tree as it is, committed or not. Packing there leaves the checkout's dist/ alone.
beforeAll(async () => {
  const maker = new User(join(scratch, "maker"));
  const git = (...args: string[]): Promise<string> => maker.run("git", "-C", repository, ...args);
  await maker.run("git", "init", "--quiet", repository);
  // npm clones three times, and git would compress the models for each.
  await git("config", "core.compression", "0");
  await git("config", "pack.window", "0");
  await git("--work-tree", ROOT, "add", "--all");
  await git("-c", "user.name=Consid", "-c", "user.email=consid@example.org", "commit", "--no-gpg-sign", "-qm", "Pack");
  await git("reset", "--quiet", "--hard");
  symlinkSync(join(ROOT, "node_modules"), join(repository, "node_modules"));
  await maker.run("npm", "pack", repository, "--pack-destination", scratch);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

let firstResults: object[];

async function expectMainJob(user: User, installed: string): Promise<void> {
  // `library add` refuses the sample's invented rulings by their docket numbers.
  const sample = join(installed, "examples", "sample-library");
  const rulings = readFileSync(join(sample, "rulings.jsonl"), "utf8").replaceAll("0X_", "1C_");
  writeFileSync(join(user.folder, "rulings.jsonl"), rulings);
  await user.run("consid", "library", "add", "rulings.jsonl", join(sample, "statutes.jsonl"));

  const { results } = JSON.parse(await user.run("consid", "search", SENTENCE, "--device", "cpu", "--json"));
  expect(results[0].text).toContain("Kundgebung");
  expect(results[0].probability).toBeGreaterThan(0.5);
  // The Nodes get different releases of SQLite, and only some have the vector index.
  firstResults ??= results.map((each) => ({
    passage: each.passage,
    probability: expect.closeTo(each.probability, 2),
  }));
  expect(results).toMatchObject(firstResults);

  writeFileSync(join(user.folder, "Entwurf für Müller.md"), "Das verletzt Art. 22 BV (BGE 146 VI 136).");
  await expect(user.run("consid", "check", "Entwurf für Müller.md", "--json")).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining('"ruling-impossible"'),
  });

  const editor = await user.edit(installed, URI);
  try {
    const hover = await editor.rankedHover(URI, "Art. 22 BV");
    expect(hover).toContain("Die Versammlungsfreiheit ist gewährleistet.");
    expect(hover).toMatch(/\d+\s?%/);
  } finally {
    await editor.stop();
  }

  for (const file of ["LICENSE", "NOTICE", "dist/THIRD-PARTY-NOTICES.txt", "models/reranker/README.md"]) {
    expect(readFileSync(join(installed, file), "utf8"), file).toMatch(/Apache License/);
  }
}

function hasVectorIndex(user: User): boolean {
  return readdirSync(join(user.folder, "library")).some((file) => file.endsWith(".hnsw"));
}

test("the tarball installs into an empty project", async () => {
  const user = new User(join(scratch, "Kanzlei Müller"));
  await user.run("npm", "install", tarball);
  const installed = join(user.folder, "node_modules", name);
  await expectMainJob(user, installed);
  expect(hasVectorIndex(user)).toBe(true);
  expect(await user.run("npx", "--no", "--", "consid", "--version")).toBe(`${version}\n`);
  for (const platform of ["linux/x64", "win32/x64", "darwin/arm64"]) {
    expect(readdirSync(join(installed, "dist/onnxruntime/bin/napi-v6", platform))).toContain(
      "onnxruntime_binding.node",
    );
    expect(readdirSync(join(installed, "dist/sqlite/prebuilds"))).toContain(`${platform.replace("/", "-")}.node`);
  }

  // Without any SQLite, the command names the remedy, and the server starts all the same.
  for (const folder of [join(installed, "dist", "sqlite"), join(user.folder, "node_modules", "better-sqlite3")]) {
    rmSync(folder, { recursive: true });
  }
  await expect(user.run("consid", "library", "info")).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^consid: SQLite does not load .* install Consid again[^\n]*\n$/i),
  });
  const editor = await user.edit(installed, URI);
  try {
    await editor.hover(URI, "Art. 22 BV");
    await editor.until((status) => JSON.stringify(status).includes("SQLite does not load"));
  } finally {
    await editor.stop();
  }
});

test("a git URL installs into an empty project", async () => {
  const user = new User(join(scratch, "from-git"));
  await user.run("npm", "install", `git+${pathToFileURL(repository)}`);
  await expectMainJob(user, join(user.folder, "node_modules", name));
  expect(hasVectorIndex(user)).toBe(true);
});

test.each(nodes)("the tarball installs globally without a compiler, with %s", async (node) => {
  const user = new User(mkdtempSync(join(scratch, "global-")), node, NO_COMPILER);
  await user.run("npm", "install", "--global", "--prefix", "global", tarball);
  const installed = join(user.folder, "global", "lib", "node_modules", name);
  await expectMainJob(user, installed);
  expect(existsSync(join(installed, "node_modules/hnswlib-node/build/Release/addon.node"))).toBe(false);
  expect(hasVectorIndex(user)).toBe(false);
});
