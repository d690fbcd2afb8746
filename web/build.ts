// Bundles the page around the WebAssembly that is in built/. scripts/web runs it in this folder.
//
// The script, the style and the program are named after their contents, and index.html names them. So
// whichever index.html a browser has, it cannot get files of two versions.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { buildSync } from "esbuild";

const [site, preview] = process.argv.slice(2);
/** Most services show a link's preview only if its address is whole. */
const address = process.env.SITE_URL ? new URL(process.env.SITE_URL.replace(/\/?$/, "/")).href : "";

rmSync(site, { recursive: true, force: true });
cpSync("public", site, { recursive: true });
cpSync(preview, join(site, "picture.png"));
cpSync("built/manual.html", join(site, "manual.html"));

const common = { bundle: true, minify: true, outdir: site, logLevel: "warning" } as const;
const { metafile } = buildSync({
  ...common,
  entryPoints: ["src/main.ts", "src/style.css"],
  format: "esm",
  alias: { "sandsweep-host": "./src/host.ts" },
  loader: { ".wasm": "file" },
  entryNames: "[name]-[hash]",
  assetNames: "sandsweep-[hash]",
  logOverride: { "duplicate-object-key": "silent" },
  define: { WASM_BYTES: `${statSync("built/sandsweep_bg.wasm").size}` },
  metafile: true,
});
const bundled = Object.keys(metafile.outputs).map((path) => basename(path).replace(/\?.*/, ""));
const named = (extension: string): string =>
  bundled.find((name) => extname(name) === extension) ?? "";

const page = readFileSync("index.html", "utf8")
  .replace("%SCRIPT%", named(".js"))
  .replace("%STYLE%", named(".css"))
  .replace("%SITE_URL%", address);
writeFileSync(join(site, "index.html"), page);

const digest = (contents: string | Buffer): string =>
  createHash("sha256").update(contents).digest("base64");
const files = [...bundled, "icon.svg", "icon-192.png", "manifest.webmanifest"].map((name) => ({
  name,
  integrity: `sha256-${digest(readFileSync(join(site, name)))}`,
}));
buildSync({
  ...common,
  entryPoints: ["worker/worker.ts"],
  define: {
    FILES: JSON.stringify(files),
    SCRIPT: JSON.stringify(named(".js")),
    VERSION: JSON.stringify(digest(page + JSON.stringify(files))),
  },
});
