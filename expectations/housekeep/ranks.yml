name: housekeep.ranks
notes: One row per room and receptacle, object and slot, as landed.
meta:
  table: housekeep_ranks
expectations:
  - type: expect_table_row_count_to_equal
    kwargs: {value: 344320}
    meta: {check: judgments, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: slot, min_value: 10, max_value: 10}
    meta: {check: slots, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: object, min_value: 269, max_value: 269}
    meta: {check: objects, kind: count}
  - type: expect_column_unique_value_count_to_be_between
    kwargs: {column: room_receptacle, min_value: 128, max_value: 128}
    meta: {check: room_receptacles, kind: count}
