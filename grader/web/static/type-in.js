// A character that is no shortcut starts the answer, so that a marker can simply type what they see.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !/^\S$/u.test(event.key) || event.target.matches("input")) return;
  if (document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)) return;
  const text = document.querySelector("[name=text]");
  text.focus();
  text.select();
});
