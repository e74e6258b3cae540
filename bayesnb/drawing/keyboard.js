// Keep the keys that are pressed in an explorer's controls away from the notebook,
// where D D deletes a cell. `el` is a hidden element beside the controls.
function render({ el }) {
  function beforeJupyterLab(event) {
    if (!el.parentElement?.contains(event.target)) return;
    // Ctrl+S is let through, or the browser would offer to save the web page instead.
    const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    // This must be on the control itself: the notebook's shortcuts select ":focus".
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isSave);
  }
  el.classList.add("bayesnb-keyboard");
  window.addEventListener("keydown", beforeJupyterLab, true);
  return () => window.removeEventListener("keydown", beforeJupyterLab, true);
}

export default { render };
