{% for number in numbers %}
    select 'w{{ number }}', * from bench_w{{ number }}.{{ table }} {{ "union all" if not loop.last }}
{% endfor %}
