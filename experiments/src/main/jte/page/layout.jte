@import gg.jte.Content
@import org.partisim.experiments.page.Pages
@param String title
@param String kind
@param String description
@param String note
@param Content body
@param Content footer
@param Content scripts = null
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title}: Partisim ${kind}</title>
${Pages.style()}
</head>
<body>
<header>
  <p class="eyebrow">A ${kind} by Partisim, a simulator of Apache Kafka</p>
  <h1>${title}</h1>
  <p class="lead">${description}</p>
  <p class="note">${note}</p>
</header>
<main>
${body}
</main>
<footer class="note">${footer}</footer>
${Pages.script("page/tables.js")}
${scripts}
</body>
</html>
