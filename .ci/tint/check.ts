// Compiles every .wgsl file of a folder with Tint. Dawn's null backend needs no adapter.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "webgpu";

/** naga takes this. If Tint does too, it is not checking what we run it for. */
const NOT_UNIFORM = `
  var<private> own: u32;
  @compute @workgroup_size(2) fn main() { if own == 0u { workgroupBarrier(); } }`;

/** Each error and warning, with its line. That ends in the file and line that it came from. */
async function complaints(device: GPUDevice, code: string): Promise<string[]> {
  device.pushErrorScope("validation");
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  const error = await device.popErrorScope();
  const lines = code.split("\n");
  const found = messages.map((it) => `${it.message}\n${lines[it.lineNum - 1] ?? ""}`);
  return found.length === 0 && error ? [error.message] : found;
}

async function check(device: GPUDevice, folder: string): Promise<string[]> {
  if (!(await complaints(device, NOT_UNIFORM)).join().includes("uniform control flow")) {
    return ["Tint took a barrier in control flow that is not uniform"];
  }
  const names = readdirSync(folder).filter((name) => name.endsWith(".wgsl"));
  const found = names.length === 0 ? [`${folder} holds no shaders`] : [];
  for (const name of names) {
    found.push(...(await complaints(device, readFileSync(join(folder, name), "utf8"))));
  }
  console.log(`Tint compiled ${names.length} shaders`);
  return [...new Set(found)];
}

const gpu = create(["backend=null"]);
const device = await (await gpu.requestAdapter())?.requestDevice({
  requiredFeatures: ["subgroups"],
});
const found = device ? await check(device, process.argv[2] ?? ".") : ["Dawn gave no device"];
for (const complaint of found) {
  console.error(complaint);
}
// Dawn keeps the process alive for as long as it is loaded.
process.exit(found.length === 0 ? 0 : 1);
