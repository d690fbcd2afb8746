// The built site on a plain host, and Chromium with a software GPU.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join, resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** Tests run in `web/`. */
export const ROOT = resolve("..");
export const SITE = join(ROOT, "target/web");

const SUB_PATH = "/some/where/";
/** Not that of WebAssembly, which not every host knows. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** What the server does, which a test may change. */
export const host = { folder: SITE, isDown: false };

/** Gives the site's address too. */
export async function serve(): Promise<[Server, string]> {
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const name = path === SUB_PATH ? "index.html" : basename(path);
    const file =
      path.startsWith(SUB_PATH) && (await readFile(join(host.folder, name)).catch(() => null));
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" });
    response.end(file || "");
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return [server, `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`];
}

const SOFTWARE_GPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-webgpu-adapter=swiftshader",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

/** The first of these programs that is on the path. */
export function installed(...names: string[]): string {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? installed("chromium");
  return chromium.launch({ executablePath, args: [...SOFTWARE_GPU, "--disable-quic"] });
}

/** What the desktop program prints. */
export function native(...parameters: string[]): string {
  const program = join(ROOT, "target/release/sandsweep");
  return execFileSync(program, parameters, { encoding: "utf8", stdio: "pipe" });
}
