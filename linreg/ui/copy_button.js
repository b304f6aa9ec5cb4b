// A button that copies `data.text`. The clipboard's own interface is missing on plain HTTP.

export default function render({ parentElement, data }) {
  const button = document.createElement("button");
  const box = Object.assign(document.createElement("textarea"), { value: data.text, hidden: true });
  button.textContent = data.label;
  button.style.cssText = "font: inherit; color: inherit; background: none; cursor: pointer; padding: 0.3em 0.8em; border: 1px solid #8888; border-radius: 0.5em";
  button.onclick = () => {
    box.hidden = false;
    box.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "Select the text above to copy it";
    box.hidden = true;
    button.focus();
  };
  parentElement.replaceChildren(button, box);
}
