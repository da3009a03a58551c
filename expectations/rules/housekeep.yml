- check: judgments_minus_landed_rows
  kind: rule
  difference: select (select count(*) from judgments) - (select count(*) from housekeep_ranks)

- check: runs_with_unscored_candidates
  kind: rule
  faults: select run from predictions group by run having count(*) != (select count(*) from candidates)

- check: unpinned_runs_not_read
  kind: inferred
