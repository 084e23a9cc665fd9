// Each figure is a button that opens it at a size at which its labels can be read.
addEventListener("DOMContentLoaded", () => {
  const viewer = document.body.appendChild(document.createElement("dialog"));
  viewer.className = "viewer";
  viewer.ariaLabel = "The figure, enlarged";
  viewer.innerHTML = '<button type="button">Close</button><div tabindex="0"><img alt=""></div>';
  viewer.addEventListener("click", () => viewer.close());
  // Sphinx's search would otherwise take the Escape key for itself.
  viewer.addEventListener("keydown", (event) => event.stopPropagation());

  for (const figure of document.querySelectorAll("article img:not(a img)")) {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "enlarge";
    figure.replaceWith(button);
    button.append(figure, "Enlarge");
    button.addEventListener("click", () => {
      Object.assign(viewer.querySelector("img"), { src: figure.src, alt: figure.alt });
      viewer.showModal();
      // The arrow keys then move the figure.
      viewer.querySelector("div").focus();
      viewer.querySelector("div").scrollTo(0, 0);
    });
  }
});
