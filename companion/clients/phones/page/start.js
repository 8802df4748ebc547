// Loads the page, or tells a browser that is too old for it. This file keeps to what any browser can read.

var script = document.createElement("script");

// `replaceAll` came with Chrome 85, and `showModal` with Safari 15.4 and Firefox 98.
if ("".replaceAll && document.getElementById("sheet").showModal) {
  script.type = "module";
  script.src = "main.js";
  document.head.appendChild(script);
} else {
  document.getElementById("too-old").removeAttribute("hidden");
}
