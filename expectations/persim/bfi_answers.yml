name: persim.bfi_answers
notes: One row per person and BFI-10 item.
meta:
  query: |
    select try_cast(value as double) as answer
    from participant_attributes
    where starts_with(attribute, 'bfi10_')
expectations:
  - type: expect_column_values_to_be_between
    kwargs: {column: answer, min_value: 1, max_value: 5}
    meta: {check: bfi_answer, kind: rule}
  - type: expect_column_values_to_not_be_null
    kwargs: {column: answer}
    meta: {check: bfi_answer, kind: rule}
