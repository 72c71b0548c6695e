@import java.util.List
@import org.partisim.experiments.page.Pages
@import org.partisim.experiments.text.Listing
@param Listing table
@param boolean data = true
@if(!table.isEmpty())
!{List<Listing.Heading> headings = table.headings();}
<div class="${data ? "listing data" : "listing"}">
@if(!table.title().isEmpty())<h3>${table.title()}</h3>@endif
<div class="scroll"><table>
<thead><tr>@for(Listing.Heading heading : headings)<th scope="col" class="${heading.numeric() ? "n" : null}" data-name="${heading.with(heading.valueUnit())}">${heading.name()}@if(!heading.unit().isEmpty())<small>${heading.unit()}</small>@endif</th>@endfor</tr></thead>
<tbody>
@for(List<Listing.Cell> row : table.rows())
<tr>@for(int i = 0; i < row.size(); i++)<td class="${headings.get(i).numeric() ? "n" : null}" data-value="${Pages.value(row.get(i))}">${row.get(i).text()}</td>@endfor</tr>
@endfor
</tbody>
</table></div>
<p class="note">${table.notes()}</p>
</div>
@endif
