@import java.util.List
@import org.partisim.experiments.text.Statement
@import org.partisim.model.spec.Names
@param List<Statement> statements
<ul class="findings">
@for(Statement statement : statements)
  <li class="${Names.of(statement.tone())}">@if(statement.tone() == Statement.Tone.FAIL)<b>Fails</b> @elseif(statement.tone() == Statement.Tone.PASS)<b>Passes</b> @endif${statement.text()}</li>
@endfor
</ul>
