// The desk's scripts are joined into one module, in the order that desk.py gives.
/* exported element, button, offer, sandboxedFrame, plural */

/** An element with these properties and children. Strings always go in as text. */
function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  // Keys that are pressed here must not reach the notebook, where D D deletes a cell.
  node.dataset.lmSuppressShortcuts = "true";
  for (const [name, value] of Object.entries(properties)) {
    if (name in node) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function button(text, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, text);
}

/** A frame for students' work. It runs no script, and its page forbids every fetch. */
function sandboxedFrame(title) {
  const frame = element("iframe", { title });
  // Being of our origin lets the desk scroll it, and hear keys that are pressed in it.
  frame.setAttribute("sandbox", "allow-same-origin");
  return frame;
}

function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Give a menu these [value, label] pairs. It is rebuilt only if they have changed. */
function offer(select, pairs, value) {
  const text = JSON.stringify(pairs);
  if (select.offered !== text) {
    select.offered = text;
    select.replaceChildren(
      ...pairs.map(([each, label]) => element("option", { value: each }, label)),
    );
  }
  select.value = value ?? "";
}
