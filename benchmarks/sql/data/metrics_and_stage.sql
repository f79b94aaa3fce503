{% include "data/metrics.sql" %} {% include "data/stage.sql" %}
