@import org.partisim.experiments.text.Listing
@param Listing errors
<h2>How far to trust it</h2>
<p>These figures are simulated, not measured. The model has been compared with real clusters, and
  <code>partisim validate</code> prints its error on each of those measurements. Intervals show how
  much simulated runs vary, and do not include that error. Confirm a decision that has little margin
  with a benchmark.</p>
@template.page.table(table = errors, data = false)
