// Handing the user a link or a picture: through the system's share sheet if there is one, and
// otherwise through the clipboard or a download.

import { copyLink } from "./clipboard";
import { element, setText } from "./elements";
import { download } from "./files";

/** In milliseconds. A sheet that has nothing to offer ends as if cancelled, but sooner than this. */
const QUICKEST_CANCEL = 200;

/** What to tell the user, if anything. */
type News = string | undefined;

interface Offer {
  data: ShareData;
  caption: string;
  /** The way without a sheet. */
  other: { label: string; take: () => Promise<News> };
}

/** A sheet opens only just after a gesture. A button of the page's own takes a new one. */
function ask({ caption, other }: Offer): Promise<"sheet" | "other" | undefined> {
  const dialog = element<HTMLDialogElement>("sending");
  setText("offered", caption);
  setText("other", other.label);
  return new Promise((resolve) => {
    for (const choice of ["sheet", "other"] as const) {
      element(choice).onclick = () => resolve(choice);
    }
    dialog.onclose = () => resolve(undefined);
    dialog.showModal();
  });
}

async function share(offer: Offer): Promise<News> {
  if (!navigator.canShare?.(offer.data)) return offer.other.take();
  const choice = navigator.userActivation?.isActive === false ? await ask(offer) : "sheet";
  if (choice !== "sheet") return choice && offer.other.take();
  const opened = performance.now();
  try {
    await navigator.share(offer.data);
  } catch (error) {
    const isAborted = error instanceof DOMException && error.name === "AbortError";
    if (!isAborted || performance.now() - opened < QUICKEST_CANCEL) return offer.other.take();
  }
}

export function shareLink(fragment: string): Promise<News> {
  const url = `${location.origin}${location.pathname}#${fragment}`;
  const take = async (): Promise<News> =>
    (await copyLink(url))
      ? "The link has been copied. It holds this world, and nothing is uploaded."
      : undefined;
  return share({
    data: { title: "Sandsweep", url },
    caption: "The link is ready. It holds this world, and nothing is uploaded.",
    other: { label: "Copy the link", take },
  });
}

export function sharePicture(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<News> {
  const file = new File([bytes], name, { type: "image/png" });
  const advice = "Send it as a file: it opens as this world.";
  const take = async (): Promise<News> => {
    download(name, file);
    return `This world is too large for a link, so it is in ${name}. ${advice}`;
  };
  return share({
    data: { files: [file] },
    caption: `This world is too large for a link, so it is in a picture. ${advice}`,
    other: { label: "Download the picture", take },
  });
}
