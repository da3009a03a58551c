-- The check step of a build fills this table once the models have run: see `check` in
-- robopref/build/steps.py. The suites and rules in expectations/ read:
-- depends_on: {{ ref('datasets') }}
-- depends_on: {{ ref('tasks') }}
-- depends_on: {{ ref('participants') }}
-- depends_on: {{ ref('participant_traits') }}
-- depends_on: {{ ref('participant_attributes') }}
-- depends_on: {{ ref('scenarios') }}
-- depends_on: {{ ref('images') }}
-- depends_on: {{ ref('candidates') }}
-- depends_on: {{ ref('responses') }}
-- depends_on: {{ ref('judgments') }}
-- depends_on: {{ ref('predictions') }}
select
    null::varchar as dataset,
    null::varchar as check_name,
    null::varchar as expected,
    null::varchar as observed,
    null::varchar as status
where false
