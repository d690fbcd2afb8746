// What a report says of where it comes from. wgpu passes on only an adapter's description, which
// most browsers leave empty.

let gpu = "";

/** False if the browser offers no GPU. It asks for the same one as the program. */
export async function findGpu(): Promise<boolean> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  gpu = [adapter?.info?.vendor, adapter?.info?.architecture].filter(Boolean).join(" ");
  return Boolean(adapter);
}

export function platform(): string {
  return gpu ? `${navigator.userAgent}, with ${gpu}` : navigator.userAgent;
}
