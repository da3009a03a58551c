name: own_models
profile: own_models

flags:
  send_anonymous_usage_stats: false

models:
  own_models:
    # A table can be read without the warehouse attached, and a view cannot.
    +materialized: table
