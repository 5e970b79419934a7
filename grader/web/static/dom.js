// Small helpers for making and changing elements.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Text that is set again unchanged would be read out again by a screen reader.
export function say(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}

// Lets the keyboard reach whatever is wider than the screen, and so scrolls.
export function keepWideReachable() {
  const mark = () => {
    for (const wide of document.querySelectorAll('math[display="block"], figure, .scroll:not(.grid)')) {
      if (wide.scrollWidth > wide.clientWidth) wide.setAttribute("tabindex", 0);
    }
  };
  new ResizeObserver(mark).observe(document.body);
  document.fonts.ready.then(mark);
}
