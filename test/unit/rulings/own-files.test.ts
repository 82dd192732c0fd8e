import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import type { LawRecord } from "../../../server/library/types";
import { readLaw } from "../../../server/sources/files/files";
import { environmentOf, runConsid } from "../../loopback/cli";
import { CODE, jsonLines, newFolder } from "../library/fixture";

// An invented ruling.
const REASON = "Der Käufer schuldet für das „œuvre“ 5 € Zins – höchstens.";
const TEXT = `Urteilskopf\n\n99 II 900\n\n7. Urteil vom 3. März 1973 i.S. A.\n\nRegeste\n\nKauf.\n\nErwägungen\n\n2. a) ${REASON}\n`;
const page = (charset: string, text = TEXT): string =>
  `<html><head><meta charset="${charset}"><title>BGer</title></head><body><nav>1. Suche</nav>` +
  `<div id="highlight_content"><div>${text.replaceAll("\n\n", "</div><div>")}</div></div><p>Drucken</p></body></html>`;

const encode = (text: string, bytes: Record<string, string>): Buffer =>
  Buffer.from([...text].map((letter) => bytes[letter] ?? letter).join(""), "latin1");
const ansi = (text: string): Buffer => encode(text, { "„": "\x84", "“": "\x93", œ: "\x9c", "€": "\x80", "–": "\x96" });

function folderOf(files: Record<string, string | Buffer>): string {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function recordsIn(path: string): Promise<LawRecord[]> {
  const records: LawRecord[] = [];
  for await (const record of readLaw([path])) records.push(record);
  return records;
}

test.each<[string, string, string | Buffer]>([
  ["UTF-8", "a.txt", TEXT],
  ["UTF-8 with a byte order mark and CRLF", "A.TXT", `\ufeff${TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16", "a.txt", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16, big-endian", "a.txt", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["ANSI", "a.txt", ansi(TEXT)],
  ["decomposed umlauts and hard spaces", "a.txt", TEXT.normalize("NFD").replaceAll(" ", "\u00a0")],
  ["text behind a note of her own", "a.txt", `Wichtig für den Fall A.\nBGE 99 II 900\n\n${TEXT}`],
  ["a page", "a.html", page("utf-8")],
  ["a page in Latin-1", "a.htm", ansi(page("iso-8859-1"))],
  ["a page in Latin-1 that declares UTF-8", "a.html", ansi(page("utf-8"))],
  [
    "a page in another declared charset",
    "a.html",
    encode(page("iso-8859-15"), { "„": "&bdquo;", "“": "&ldquo;", œ: "\xbd", "€": "\xa4", "–": "&ndash;" }),
  ],
  ["a page's source", "a.txt", page("utf-8")],
])("a ruling is read from %s", async (_, name, content) => {
  expect(await recordsIn(join(folderOf({ [name]: content }), name))).toMatchObject([
    {
      ruling: {
        bge: "99 II 900",
        date: "1973-03-03",
        regeste: { de: "Kauf." },
        considerations: [{ number: "2a", text: REASON }],
      },
    },
  ]);
});

test.each<[string, string | Buffer, string]>([
  ["empty.txt", " \n", "is empty"],
  ["letter.txt", "Sehr geehrte Bundesrichterin\n\n1. Der Kauf gilt (BGE 99 II 900).", "neither the head of a BGE"],
  ["error.html", page("utf-8", "Dokument nicht gefunden"), "neither the head of a BGE"],
  [
    "cantonal.txt",
    "Kantonsgericht\n\n1B 12/2020\n\nUrteil vom 3. Mai 2020\n\nErwägungen:\n\n1. Eins.",
    "neither the head",
  ],
  ["regeste.txt", TEXT.split("Erwägungen")[0], "has no Erwägungen"],
  ["damaged.txt", Buffer.from(TEXT).toString("latin1"), "umlauts and accents are damaged"],
  ["ruling.rtf", "{\\rtf1", "A .rtf file is not read"],
  ["rich.txt", "{\\rtf1 Urteil}", "neither plain text nor HTML"],
  ["image.html", Buffer.from([0x89, 0x50, 0, 0]), "neither plain text nor HTML"],
])("%s is refused with its cause", async (name, content, cause) => {
  await expect(recordsIn(join(folderOf({ [name]: content }), name))).rejects.toThrow(new RegExp(`${name}: .*${cause}`));
});

test("a page that breaks off is known by its markup", async () => {
  const whole = page("utf-8");
  const files = folderOf({ "a.html": whole, "b.html": whole.slice(0, whole.indexOf("</div></div>")) });
  const cuts = [];
  for await (const record of readLaw([files])) cuts.push("ruling" in record && record.ruling.cutOff);
  expect(cuts).toEqual([undefined, true]);
});

test("a huge file is refused unread", async () => {
  const file = join(folderOf({ "huge.txt": TEXT }), "huge.txt");
  truncateSync(file, 30_000_000);
  await expect(recordsIn(file)).rejects.toThrow("larger than 20 MB");
});

test("a folder gives the rulings in it and below it, and names what it skipped", async () => {
  const folder = folderOf({
    "a.html": page("utf-8"),
    "a-Dateien/frame.html": "<p>Suche</p>",
    "._a.html": "\0",
    "Kauf/two.txt": TEXT.replace("900", "910") + TEXT.replace("900", "920"),
    "notes.txt": "Frist!",
    "logo.png": "",
  });
  const env = environmentOf(newFolder(), {});
  const { status, stdout } = await runConsid(env, "library", "add", folder, "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    added: 3,
    skipped: ["logo.png", "notes.txt"].map((name) => ({ count: 1, origins: [join(folder, name)] })),
  });

  const refused = await runConsid(
    env,
    "library",
    "add",
    folderOf({ "b.txt": TEXT.replace("900", "930") }),
    join(folder, "notes.txt"),
  );
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("notes.txt: The text has neither") });
  expect(JSON.parse((await runConsid(env, "library", "info", "--json")).stdout).rulings).toBe(3);
});

test("nothing in a subfolder is passed over in silence", async () => {
  const folder = folderOf({
    "a.txt": TEXT,
    ".alt/b.txt": TEXT,
    "Gesetze/.DS_Store": "",
    "Gesetze/Rechnung.XML": "<rechnung/>",
    "Gesetze/log.jsonl": '{"level": "info"}\n',
    "Gesetze/or.jsonl": jsonLines([CODE]),
  });
  symlinkSync(folderOf({ "c.txt": TEXT }), join(folder, "Kanzlei"), "junction");
  symlinkSync(folder, join(folder, "Schleife"), "junction");
  const found = [];
  for await (const { origin, ...record } of readLaw([folder]))
    found.push([relative(folder, origin).replaceAll("\\", "/"), ...Object.keys(record)].join(" "));
  expect(found).toEqual([
    ".alt skipped",
    "Gesetze/Rechnung.XML skipped",
    "Gesetze/log.jsonl skipped",
    "Gesetze/or.jsonl:1 act",
    "Kanzlei/c.txt ruling",
    "a.txt ruling",
  ]);
});

test("a folder in which no file is a ruling is refused", async () => {
  await expect(recordsIn(folderOf({ "a.rtf": "", "b.txt": "" }))).rejects.toThrow(
    /No file in .*\n.*a\.rtf: .*\n.*b\.txt: /,
  );
});
