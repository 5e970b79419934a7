// Making elements.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Text that is set again unchanged would be read out again by a screen reader.
export function say(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}
