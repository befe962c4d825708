// Elements that a script makes. A child that is a string is always text.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A button that looks like a link. */
export function plainButton(label, onclick) {
  return make("button", { type: "button", className: "plain", onclick }, label);
}
