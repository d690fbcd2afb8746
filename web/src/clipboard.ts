// Handing the user a link or a report. Safari lets a page write to the clipboard only while it handles
// a click, and any browser may refuse altogether.

import { element, setText } from "./elements";

async function tryToCopy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Shows it with a button of the page's own, and as text that can be copied by hand. */
function offer(text: string, noun: string, caption: string): Promise<boolean> {
  const [dialog, field] = [
    element<HTMLDialogElement>("sharing"),
    element<HTMLTextAreaElement>("link"),
  ];
  field.value = text;
  setText("caption", caption);
  setText("copy", `Copy the ${noun}`);
  setText("refusal", "");
  return new Promise((resolve) => {
    element("copy").onclick = async () => {
      if (await tryToCopy(text)) {
        resolve(true);
        return dialog.close();
      }
      setText(
        "refusal",
        `The browser refuses. The ${noun} is selected, so copy it as you would any text.`,
      );
      field.focus();
      field.select();
    };
    dialog.onclose = () => resolve(false);
    dialog.showModal();
  });
}

export async function copyLink(link: string): Promise<boolean> {
  const caption = "This link holds the world and its materials. Nothing is uploaded.";
  return (await tryToCopy(link)) || offer(link, "link", caption);
}

export async function copyReport(report: string): Promise<boolean> {
  const caption = "This is what the check has found. Nothing is uploaded.";
  return (await tryToCopy(report)) || offer(report, "report", caption);
}
