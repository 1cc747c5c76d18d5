console.log('deferred.js', text.textContent);
