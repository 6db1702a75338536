document.getElementById("root").textContent = "Glasshopper API: send your key in the X-Hopper-Key header.";
