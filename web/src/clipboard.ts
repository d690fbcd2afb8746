// Handing the user a link. Safari lets a page write to the clipboard only while it handles a click, and
// any browser may refuse altogether.

import { element, setText } from "./elements";

async function tryToCopy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Shows the link with a button of the page's own, and as text that can be copied by hand. */
function offer(link: string): Promise<boolean> {
  const [dialog, field] = [
    element<HTMLDialogElement>("sharing"),
    element<HTMLTextAreaElement>("link"),
  ];
  field.value = link;
  setText("refusal", "");
  return new Promise((resolve) => {
    element("copy").onclick = async () => {
      if (await tryToCopy(link)) {
        resolve(true);
        return dialog.close();
      }
      setText(
        "refusal",
        "The browser refuses. The link is selected, so copy it as you would any text.",
      );
      field.focus();
      field.select();
    };
    dialog.onclose = () => resolve(false);
    dialog.showModal();
  });
}

export async function copyLink(link: string): Promise<boolean> {
  return (await tryToCopy(link)) || offer(link);
}
