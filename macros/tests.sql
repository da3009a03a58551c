{# A table's key is unique, and it refers only to rows that exist: `parents` gives the columns
   that it shares with each. This is one test, as dbt takes longer to start one than to run it. #}
{% test keys(model, unique, parents={}) %}
    select 'repeated' as fault, concat_ws(', ', {{ unique | join(", ") }}) as key
    from {{ model }}
    group by {{ unique | join(", ") }}
    having count(*) > 1
    {% for parent, columns in parents.items() %}
        union all
        select 'missing from {{ parent }}', concat_ws(', ', {{ columns | join(", ") }})
        from {{ model }}
        anti join {{ ref(parent) }} using ({{ columns | join(", ") }})
    {% endfor %}
{% endtest %}
