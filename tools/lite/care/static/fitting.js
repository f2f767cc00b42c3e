// Fits a picture to its cell. The lab does that for a PNG, but here every picture is an SVG.
export default async function () {
  return {
    activate() {
      const style = document.createElement("style");
      style.textContent = ".jp-RenderedSVG img { max-width: 100%; }";
      document.head.append(style);
    },
  };
}
