document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches(".copy")) return;
  const code = button.nextElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(code);
    button.textContent = "Selected: copy it by hand";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
