name: housekeep.responses
notes: One row per slot, object and room.
meta:
  query: |
    with verdicts as (
        select response_key, outcome, max(rank) != count(*) or count(distinct rank) != count(*) as is_uneven
        from judgments
        group by response_key, outcome
    )
    select
        bool_and(outcome = 'implausible') as is_all_zero,
        bool_or(outcome != 'implausible' and is_uneven) as is_gapped_or_tied
    from responses left join verdicts using (response_key)
    group by response_key
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 45730}
    meta: {check: responses, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 4698
      row_condition: {type: comparison, column: {name: is_all_zero}, operator: "==", parameter: true}
    meta: {check: all_zero_responses, kind: count}
  - type: expect_table_row_count_to_equal
    kwargs:
      value: 22
      row_condition: {type: comparison, column: {name: is_gapped_or_tied}, operator: "==", parameter: true}
    meta: {check: gapped_or_tied_responses, kind: count}
