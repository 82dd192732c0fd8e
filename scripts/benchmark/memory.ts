import { readFileSync } from "node:fs";

/** Resident megabytes of a process and of each of its children, now (`VmRSS`) or at its own peak (`VmHWM`). */
export function memoryOf(pid: number | undefined, field: "VmRSS" | "VmHWM"): string {
  if (process.platform !== "linux") return "measured on Linux only";
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  const line = new RegExp(`${field}:\\s+(\\d+)`);
  const sizes = [pid, ...children].map((id) =>
    Math.round(Number(line.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0) / 1024),
  );
  return `${sizes.reduce((sum, size) => sum + size)} MB (${sizes.join(" + ")})`;
}
