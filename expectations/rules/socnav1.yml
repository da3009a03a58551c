- check: judgments_minus_landed_rows
  kind: rule
  difference: select (select count(*) from judgments) - (select count(*) from socnav1_ratings)

- check: missing_files
  kind: count

# The first scene, by file and row, is the one kept.
- check: identifiers_with_two_scenes
  kind: inferred
  faults: |
    select identifier from socnav1_ratings
    group by identifier having count(distinct (room, humans, objects, links)) > 1
