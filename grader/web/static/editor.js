// Indentation in a code box: Enter keeps it, Tab and Shift+Tab change it, and Esc lets the next Tab leave the box.
const INDENT = "    ";

export function keepIndentation(box) {
  let isLeaving = false;
  box.addEventListener("keydown", (event) => {
    const mayLeave = isLeaving;
    if (event.key !== "Shift") isLeaving = event.key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.key === "Enter") newLine(box);
    else if (event.key === "Tab" && !mayLeave) indent(box, event.shiftKey);
    else return;
    event.preventDefault();
  });
}

function lineStart(box) {
  return box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
}

function newLine(box) {
  const line = box.value.slice(lineStart(box), box.selectionStart);
  type(box, `\n${line.match(/^[ \t]*/)[0]}${/^[^#]*:\s*$/.test(line) ? INDENT : ""}`);
}

function indent(box, isOutward) {
  const { selectionStart: start, selectionEnd: end } = box;
  if (start === end && !isOutward) return type(box, INDENT);
  const from = lineStart(box);
  const to = `${box.value}\n`.indexOf("\n", Math.max(end - 1, start));
  const lines = box.value.slice(from, to);
  const moved = isOutward ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return;
  box.setSelectionRange(from, to);
  type(box, moved);
  const caret = Math.max(from, start + moved.length - lines.length);
  box.setSelectionRange(...(start === end ? [caret, caret] : [from, from + moved.length]));
}

// Only execCommand makes a change that the browser's undo can take back.
function type(box, text) {
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
